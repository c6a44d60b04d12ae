/** The tree of accounts: their shares, usage, ranks and limits. */
package org.slotwise.engine.accounts;
