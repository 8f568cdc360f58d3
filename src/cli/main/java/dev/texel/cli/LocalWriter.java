package dev.texel.cli;

import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.device.DeviceGroup;
import dev.texel.io.Images;
import dev.texel.ops.ValueRange;
import java.io.IOException;
import java.util.List;

/** Computes results on this process's own devices. */
final class LocalWriter implements ResultWriter {
    @Override
    public DeviceGroup open(DeviceOptions choice, Terminal terminal) {
        return choice.open(terminal);
    }

    @Override
    public List<ValueRange> measure(Source numbers, Pass pass) throws IOException {
        Images.checkWritable(pass.file(), pass.options());
        return ValueRange.of(numbers, pass.runner().executor(pass.share(), pass.progress()));
    }

    @Override
    public Written write(Source result, Pass pass) throws IOException {
        GraphRunner runner = pass.runner();
        Header header =
                Images.write(result, pass.file(), runner.executor(pass.share(), pass.progress()), pass.options());
        return new Written(header, runner.remark());
    }
}
