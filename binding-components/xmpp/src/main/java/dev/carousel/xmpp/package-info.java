/** The XMPP binding. Start at {@link dev.carousel.xmpp.XmppBinding}. */
package dev.carousel.xmpp;
