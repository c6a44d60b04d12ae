/** The job table, and ordered sets of its rows. */
package org.slotwise.engine.jobs;
