package dev.carousel.simulator;

/** A bag, and the last antenna that it will pass. */
public record Bag(String tag, int lastAntenna) {
    static final int ANTENNAS = 4;

    public boolean isLost() {
        return lastAntenna < ANTENNAS;
    }
}
