/** Settings, arithmetic on ticks, and growing columns. */
package org.slotwise.engine.base;
