package org.slotwise.bench.cli;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option that is a length of time: ticks, or with a unit, as in {@code 36h}, ticks taken as seconds. */
final class DurationConverter implements ITypeConverter<Long> {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,19}(?:\\.\\d{1,9})?)([smhd]?)");

    @Override
    public Long convert(String text) {
        String spelling = text.strip().toLowerCase(Locale.ROOT);
        if (spelling.equals("unlimited")) {
            return Long.MAX_VALUE;
        }
        Matcher parts = DURATION.matcher(spelling);
        if (!parts.matches()) {
            throw new TypeConversionException("'" + text + "' is not a time such as 3600, 90m, 36h or 1d");
        }
        long unit = switch (parts.group(2)) {
            case "m" -> 60;
            case "h" -> 3600;
            case "d" -> 86_400;
            default -> 1;
        };
        try {
            return new BigDecimal(parts.group(1))
                    .multiply(BigDecimal.valueOf(unit))
                    .longValueExact();
        } catch (ArithmeticException e) {
            throw new TypeConversionException("'" + text + "' is not a whole number of ticks below 2^63");
        }
    }
}
