package org.slotwise.bench.workload;

import java.util.Locale;
import java.util.Optional;
import org.slotwise.bench.input.Source;

/** The formats of workload files, each named for its extension. */
public enum Format {
    /** The Standard Workload Format of the Parallel Workloads Archive. */
    SWF,
    /** Haizea's lease workload format. */
    LWF,
    /** The native CSV. */
    CSV,
    /** The output of Slurm's {@code sacct --parsable2} or {@code --parsable}. */
    SACCT;

    /** The format that the source's name tells, if any. */
    public static Optional<Format> byName(Source source) {
        for (Format format : values()) {
            if (format.toString().equals(source.extension())) {
                return Optional.of(format);
            }
        }
        return source.extension().equals("tsv") ? Optional.of(CSV) : Optional.empty();
    }

    void read(Source source, WorkloadBuilder workload) {
        switch (this) {
            case SWF -> SwfReader.read(source, workload);
            case LWF -> LwfReader.read(source, workload);
            case CSV -> NativeCsvReader.read(source, workload);
            case SACCT -> SacctReader.read(source, workload);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
