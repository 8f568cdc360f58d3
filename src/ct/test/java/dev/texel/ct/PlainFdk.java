package dev.texel.ct;

import dev.texel.data.Header;
import dev.texel.data.Image;

/**
 * FDK with Parker's weights as a textbook has it: in doubles, on a detector that is scaled to the axis, and with a direct
 * convolution. It shares no geometry with the product.
 *
 * @param radius from the source to the axis
 * @param pitch of the pixels at the axis, and of the voxels
 * @param arc in radians, over which the views are evenly spaced from 0
 */
record PlainFdk(double radius, double pitch, double arc) {
    Image reconstruct(Image views, Header header) {
        Image volume = Image.of(header);
        int width = volume.width();
        int height = volume.height();
        double[] sums = new double[(int) volume.size().count()];
        double step = arc / views.depth();
        for (int view = 0; view < views.depth(); view++) {
            double[][] rows = filtered(views, view, (view + 0.5) * step);
            double cos = Math.cos(view * step);
            double sin = Math.sin(view * step);
            for (int i = 0; i < sums.length; i++) {
                double x = centred(i % width, width);
                double y = centred(i / width % height, height);
                double z = centred(i / width / height, volume.depth());
                double scale = radius / (radius - x * sin + y * cos);
                sums[i] += step * scale * scale * interpolated(rows, scale * (x * cos + y * sin), scale * z);
            }
        }
        for (int i = 0; i < sums.length; i++) {
            volume.set(i % width, i / width % height, i / width / height, (float) sums[i]);
        }
        return volume;
    }

    private double[][] filtered(Image views, int view, double beta) {
        double[][] rows = new double[views.height()][views.width()];
        for (int row = 0; row < views.height(); row++) {
            for (int column = 0; column < views.width(); column++) {
                double u = centred(column, views.width());
                double v = centred(row, views.height());
                double weighted = views.get(column, row, view)
                        * parker(beta, Math.atan(u / radius))
                        * radius
                        / Math.sqrt(radius * radius + u * u + v * v);
                for (int other = 0; other < views.width(); other++) {
                    int lag = Math.abs(other - column);
                    double tap = lag == 0 ? 0.25 : -(lag % 2) / (Math.PI * Math.PI * lag * lag);
                    rows[row][other] += weighted * tap / pitch;
                }
            }
        }
        return rows;
    }

    private double parker(double beta, double gamma) {
        double delta = (arc - Math.PI) / 2;
        double rising = Math.min(beta / (delta + gamma), (arc - beta) / (delta - gamma));
        return Math.pow(Math.sin(Math.PI / 4 * Math.min(rising, 2)), 2);
    }

    private double interpolated(double[][] rows, double u, double v) {
        double column = u / pitch + (rows[0].length - 1) / 2.0;
        double row = v / pitch + (rows.length - 1) / 2.0;
        double sum = 0;
        for (int j = Math.max((int) row, 0); j < Math.min(row + 1, rows.length); j++) {
            for (int i = Math.max((int) column, 0); i < Math.min(column + 1, rows[0].length); i++) {
                sum += rows[j][i] * Math.max(1 - Math.abs(j - row), 0) * Math.max(1 - Math.abs(i - column), 0);
            }
        }
        return sum;
    }

    private double centred(int index, int count) {
        return (index - (count - 1) / 2.0) * pitch;
    }
}
