package org.slotwise.examples.tasks;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * One task of a pipeline.
 *
 * @param after the places in the pipeline, from 0, of the stages that must succeed first
 */
public record Stage<T>(int width, Duration limit, List<Integer> after, Callable<T> work) {}
