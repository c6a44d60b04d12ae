/** Admission of several guaranteed jobs with prerequisites among them, all or none. */
package org.slotwise.engine.workflow;
