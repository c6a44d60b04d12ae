package org.slotwise.bench.harness;

import java.util.concurrent.locks.LockSupport;

/** Withdraws shutdown hooks. */
final class Shutdown {
    private Shutdown() {}

    /** If the JVM is already stopping, waits for that: the hook has pulled the ground from under the caller. */
    static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException stopping) {
            while (true) {
                LockSupport.park();
            }
        }
    }
}
