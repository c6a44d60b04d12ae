/** The slow reference model that the contracts compare against. It shares no code with the kernel. Not exported. */
@NullMarked
package org.slotwise.props.model;

import org.jspecify.annotations.NullMarked;
