/**
 * Judges a finished schedule, whichever scheduler made it. Start with {@link org.slotwise.props.audit.Auditor}. This
 * package uses the JDK alone: neither the kernel nor jqwik.
 */
@NullMarked
package org.slotwise.props.audit;

import org.jspecify.annotations.NullMarked;
