package dev.texel.compiler.front;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.pass.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Compiles each fetch of a {@linkplain Translator standard translation} again, for the device that is to run it. */
final class FetchExpansion extends Rewriter {
    private final Translation translation;
    private final Map<Value, Symbol.Struct> texels = new HashMap<>();

    private FetchExpansion(Translation translation) {
        super(translation.code);
        this.translation = translation;
    }

    static List<Statement> apply(Translation translation, List<Statement> body) {
        translation.target = translation.request.target();
        translation.largestProgram = Integer.MAX_VALUE;
        translation.position = null;
        return new FetchExpansion(translation).rewrite(body);
    }

    @Override
    protected boolean copy(Statement statement) {
        if (statement instanceof Statement.Let(var texel) && texel.expression() instanceof Fetch fetch) {
            texels.put(texel, (Symbol.Struct) new TextureAccess(translation, fetch.kind()).fetch(arguments(fetch)));
            return true;
        }
        return super.copy(statement);
    }

    /** A word is no longer taken from its fetch, but from what was compiled in the fetch's place. */
    @Override
    protected Value value(Value old) {
        return texels.containsKey(old) ? old : super.value(old);
    }

    @Override
    protected Value let(Expression expression) {
        return expression instanceof Expression.Word(var texel, int word)
                ? Objects.requireNonNull(texels.get(texel)).fields().get(word).value()
                : super.let(expression);
    }

    private List<Symbol> arguments(Fetch fetch) {
        List<Symbol> views = fetch.texture().slots().stream()
                .<Symbol>map(
                        slot -> new Symbol.Host(translation.resources.textures().get(slot)))
                .toList();
        List<Symbol> arguments = new ArrayList<>();
        arguments.add(new Choices(translation).choose(value(fetch.texture().index()), views));
        fetch.arguments().forEach(old -> arguments.add(new Symbol.Scalar(value(old))));
        return arguments;
    }
}
