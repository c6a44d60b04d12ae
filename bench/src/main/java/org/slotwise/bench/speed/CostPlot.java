package org.slotwise.bench.speed;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.slotwise.bench.harness.Result;

/** The cost of a job against the number of jobs, as SVG with logarithmic axes. */
final class CostPlot {
    record Point(int jobs, double nanos) {}

    private record Series(String label, String colour, boolean dashed, List<Point> points) {
        String stroke() {
            return "fill='none' stroke='" + colour + "' stroke-width='2'" + (dashed ? " stroke-dasharray='6 4'" : "");
        }
    }

    private static final double LEFT = 70;
    private static final double RIGHT = 560;
    private static final double TOP = 44;
    private static final double BOTTOM = 370;
    private static final int FIRST_DECADE = 2;
    private static final int LAST_DECADE = 6;

    private final List<Series> series = new ArrayList<>();
    private final StringBuilder svg = new StringBuilder();
    private int lowest;
    private int highest;

    void add(String label, String colour, boolean dashed, List<Point> points) {
        series.add(new Series(label, colour, dashed, points));
    }

    String toSvg() {
        DoubleSummaryStatistics decades = series.stream()
                .flatMap(one -> one.points().stream())
                .mapToDouble(point -> Math.log10(point.nanos()))
                .summaryStatistics();
        lowest = (int) Math.floor(decades.getMin());
        highest = (int) Math.floor(decades.getMax()) + 1;
        svg.setLength(0);
        svg.append(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 780 420' font-family='sans-serif' font-size='13'>\n");
        svg.append("<rect width='780' height='420' fill='white'/>\n");
        text(LEFT, 24, "start", "Time to find and book a job's earliest fit, averaged over a fill");
        text((LEFT + RIGHT) / 2, BOTTOM + 40, "middle", "Jobs");
        axes();
        for (int i = 0; i < series.size(); i++) {
            draw(series.get(i), TOP + 10 + 22 * i);
        }
        return svg + "</svg>\n";
    }

    private void axes() {
        String grid = "stroke='#ddd'";
        for (int decade = FIRST_DECADE; decade <= LAST_DECADE; decade++) {
            double jobs = Math.pow(10, decade);
            line(at(x(jobs), TOP) + " " + at(x(jobs), BOTTOM), grid);
            text(x(jobs), BOTTOM + 18, "middle", Result.digits(jobs));
        }
        for (int decade = lowest; decade <= highest; decade++) {
            double nanos = Math.pow(10, decade);
            line(at(LEFT, y(nanos)) + " " + at(RIGHT, y(nanos)), grid);
            text(LEFT - 8, y(nanos) + 4, "end", Result.time(nanos).replaceFirst("\\.0+", ""));
        }
    }

    private void draw(Series one, double legendY) {
        line(
                one.points().stream()
                        .map(point -> at(x(point.jobs()), y(point.nanos())))
                        .collect(Collectors.joining(" ")),
                one.stroke());
        for (Point point : one.points()) {
            svg.append(String.format(
                    Locale.ROOT,
                    "<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>\n",
                    x(point.jobs()),
                    y(point.nanos()),
                    one.colour()));
        }
        line(at(RIGHT + 20, legendY) + " " + at(RIGHT + 46, legendY), one.stroke());
        text(RIGHT + 52, legendY + 4, "start", one.label());
    }

    private void line(String points, String style) {
        svg.append("<polyline points='" + points + "' " + style + "/>\n");
    }

    private void text(double x, double y, String anchor, String text) {
        svg.append(
                String.format(Locale.ROOT, "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>\n", x, y, anchor, text));
    }

    private static String at(double x, double y) {
        return String.format(Locale.ROOT, "%.1f,%.1f", x, y);
    }

    private static double x(double jobs) {
        return LEFT + (RIGHT - LEFT) * (Math.log10(jobs) - FIRST_DECADE) / (LAST_DECADE - FIRST_DECADE);
    }

    private double y(double nanos) {
        return BOTTOM - (BOTTOM - TOP) * (Math.log10(nanos) - lowest) / (highest - lowest);
    }
}
