package dev.texel.kernel.launch;

import dev.texel.data.memory.InternalAccess;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.Task;
import java.lang.invoke.VarHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass over an index space. Most tasks are one launch; a reduction is several.
 *
 * @param family the class of the user's lambda, under which its compiled variants are kept
 * @param filled the memory that the launch fills, each index writing exactly its own element; else null
 */
public record Launch(
        Body body, Space space, Class<?> family, @Nullable Memory filled) {
    private static final VarHandle OF_TASK = InternalAccess.field(Task.class, "launches", List.class);

    /** Returns the launches of a task, in order. */
    @SuppressWarnings("unchecked") // The field is a List<Launch>.
    public static List<Launch> of(Task task) {
        return (List<Launch>) OF_TASK.get(task);
    }
}
