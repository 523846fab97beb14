package dev.carousel.soak;

/** What a server is doing when it is killed. */
enum Phase {
    LOAD("Taking events"),
    CHECKPOINT("Writing a checkpoint"),
    UPGRADE("Upgrading, before the new version is on record"),
    HANDOVER("Upgrading, after that"),
    START("Starting and recovering");

    private final String words;

    Phase(String words) {
        this.words = words;
    }

    @Override
    public String toString() {
        return words;
    }
}
