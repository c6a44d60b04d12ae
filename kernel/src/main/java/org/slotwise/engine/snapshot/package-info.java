/** The stored form of a scheduler: its byte layout, and its own codes for stages and flags. */
package org.slotwise.engine.snapshot;
