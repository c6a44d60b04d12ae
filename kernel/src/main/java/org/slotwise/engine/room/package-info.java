/** Room for one job, as a trial: in free time, in pieces, by evicting runs, or by pushing planned jobs back. */
package org.slotwise.engine.room;
