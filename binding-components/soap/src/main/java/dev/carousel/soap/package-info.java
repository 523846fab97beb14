/** SOAP 1.1 and 1.2, in both directions, with a WSDL generated from the graph. */
package dev.carousel.soap;
