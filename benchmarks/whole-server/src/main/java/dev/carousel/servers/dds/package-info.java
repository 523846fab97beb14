/** Events across two nodes beside bare DDS, and the time for a rule to take effect. */
package dev.carousel.servers.dds;
