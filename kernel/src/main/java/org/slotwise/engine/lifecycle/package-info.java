/** Every change of a job's stage, the repair of a plan, and the listener's calls. */
package org.slotwise.engine.lifecycle;
