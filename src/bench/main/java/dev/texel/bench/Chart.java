package dev.texel.bench;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Draws, as SVG, how fast Texel is beside the fastest library that does each work. */
final class Chart {
    private static final Set<String> LIBRARIES =
            Set.of("npp", "cupy", "pytorch", "cusparse", "cublas", "opencv", "boofcv", "ejml", "imagemagick", "astra");
    private static final int LEFT = 210;
    private static final int LONGEST = 340;
    private static final int ROW = 24;

    private record Bar(String work, String peer, double speed) {}

    private Chart() {}

    static String of(Report report) {
        List<Bar> bars = report.byWork().values().stream()
                .flatMap(work -> work.stream()
                        .filter(figure -> LIBRARIES.stream().anyMatch(figure.implementation()::startsWith))
                        .min(Comparator.comparingDouble(Figure::medianMs))
                        .flatMap(peer -> Report.texel(work)
                                .map(ms -> new Bar(peer.work(), peer.implementation(), peer.medianMs() / ms)))
                        .stream())
                .toList();
        double scale = LONGEST / bars.stream().mapToDouble(Bar::speed).max().orElse(1);
        int height = ROW * (bars.size() + 2);
        StringBuilder svg = new StringBuilder(String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" width="700" height="%d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="%d" y="20" font-weight="bold">Texel's speed, where the fastest library's is 1</text>
                """, height, LEFT));
        for (int i = 0; i < bars.size(); i++) {
            Bar bar = bars.get(i);
            int top = ROW * (i + 1) + 10;
            svg.append(String.format(
                    Locale.ROOT,
                    """
                    <text x="%d" y="%d" text-anchor="end">%s</text>
                    <rect x="%d" y="%d" width="%.1f" height="16" fill="#3a7ca5"/>
                    <text x="%.1f" y="%d">%.2f× %s</text>
                    """,
                    LEFT - 8,
                    top + 13,
                    bar.work(),
                    LEFT,
                    top,
                    bar.speed() * scale,
                    LEFT + Math.max(bar.speed(), 1) * scale + 6,
                    top + 13,
                    bar.speed(),
                    bar.peer()));
        }
        return svg
                + String.format(
                        Locale.ROOT,
                        "<path d=\"M%.1f 28V%d\" stroke=\"black\" stroke-dasharray=\"3\"/>\n</svg>\n",
                        LEFT + scale,
                        height - 10);
    }
}
