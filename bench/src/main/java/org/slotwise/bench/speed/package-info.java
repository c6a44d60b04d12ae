/** The maintainer's program that measures the tables and the plot of the page on performance. */
@NullMarked
package org.slotwise.bench.speed;

import org.jspecify.annotations.NullMarked;
