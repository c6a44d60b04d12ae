/** Moves planned jobs up into freed time. */
package org.slotwise.engine.compress;
