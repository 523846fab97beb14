/** The assembly folders that the designer opens and saves. */
package dev.carousel.designer.project;
