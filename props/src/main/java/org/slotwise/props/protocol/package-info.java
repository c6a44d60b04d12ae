/**
 * The line protocol of {@code slotwise serve} and {@code slotwise check}: one JSON object a line, each way. It knows no
 * kernel. Not exported: what is promised is the lines.
 */
@NullMarked
package org.slotwise.props.protocol;

import org.jspecify.annotations.NullMarked;
