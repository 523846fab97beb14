package dev.carousel.cli;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A seeded day in a baggage hall: what its desks and antennas send, and what truly happened. Times are milliseconds. */
final class Hall {
    static final int DESK = 0;
    static final int LAST = 4;
    static final int STRAY = 9;
    static final long SECOND = 1000;
    static final long MINUTE = 60 * SECOND;

    private static final long LEG = 25 * SECOND;
    private static final long SHIFT = 45 * MINUTE;

    enum Fate {
        DELIVERED,
        BYPASSED,
        LOST
    }

    record Sighting(long at, String bag, int antenna) {}

    record Journey(String bag, Fate fate, List<Sighting> sightings) {
        Sighting last() {
            return sightings.get(sightings.size() - 1);
        }

        List<Integer> missed() {
            return IntStream.rangeClosed(1, LAST)
                    .filter(antenna -> sightings.stream().noneMatch(seen -> seen.antenna == antenna))
                    .boxed()
                    .toList();
        }
    }

    record Span(long from, long to) {
        boolean holds(long time) {
            return from <= time && time < to;
        }
    }

    record Outage(int antenna, Span span) {}

    final List<Sighting> sightings = new ArrayList<>();
    final List<Journey> journeys = new ArrayList<>();
    final List<Sighting> finds = new ArrayList<>();
    final List<Span> stops = new ArrayList<>();
    final List<Outage> outages = new ArrayList<>();

    private final List<Span> lulls = new ArrayList<>();
    private final Deque<String> returning = new ArrayDeque<>();
    private final Random random;
    private final long deskSpread;

    /** @param deskSpread how much further the furthest desk is than the nearest, which lets bags overtake */
    Hall(long seed, long deskSpread) {
        this.random = new Random(seed);
        this.deskSpread = deskSpread;
        List<Integer> deadInShift = new ArrayList<>(List.of(1, 2, 3, 4, 4, 0));
        Collections.shuffle(deadInShift, random);
        for (int shift = 0; shift < deadInShift.size(); shift++) {
            planTrouble(shift * SHIFT + 2 * MINUTE, deadInShift.get(shift));
            work(shift * SHIFT);
        }
        sightings.sort(Comparator.comparingLong(Sighting::at));
    }

    /** A stop alone, a brief outage, or a long outage with a stop or a lull in it. */
    private void planTrouble(long from, int dead) {
        int kind = random.nextInt(3);
        if (dead != 0 && kind == 0) {
            outages.add(new Outage(dead, new Span(from, from + random.nextLong(40 * SECOND, 3 * MINUTE))));
            return;
        }
        long pause = from + 8 * MINUTE;
        Span still = new Span(pause, pause + random.nextLong(2 * MINUTE, 12 * MINUTE));
        (dead == 0 || kind == 1 ? stops : lulls).add(still);
        if (dead != 0) {
            outages.add(new Outage(dead, new Span(from, still.to + 3 * MINUTE)));
        }
    }

    private void work(long from) {
        int first = journeys.size();
        for (long at = from; at < from + SHIFT; at += random.nextLong(2 * SECOND, 6 * SECOND)) {
            long now = at;
            if (lulls.stream().noneMatch(lull -> lull.holds(now))) {
                boolean second = !returning.isEmpty() && random.nextInt(4) == 0;
                journeys.add(travel(second ? returning.pop() : "B" + journeys.size(), at));
            }
        }
        // By the shift's last minutes its trouble is over, and the bags of its first half have been judged.
        for (Journey journey : journeys.subList(first, journeys.size())) {
            if (journey.last().at < from + SHIFT / 2) {
                revisit(journey, from + SHIFT - random.nextLong(2 * MINUTE, 5 * MINUTE));
            }
        }
    }

    private Journey travel(String bag, long start) {
        int luck = random.nextInt(100);
        Fate fate = luck < 4 ? Fate.LOST : luck < 5 ? Fate.BYPASSED : Fate.DELIVERED;
        int reaches = fate == Fate.LOST ? random.nextInt(LAST) : LAST;
        int bypasses = fate == Fate.BYPASSED ? random.nextInt(1, LAST) : DESK;
        long lead = random.nextLong(deskSpread + 1);
        List<Sighting> seen = new ArrayList<>(List.of(new Sighting(start, bag, DESK)));
        for (int antenna = 1; antenna <= reaches; antenna++) {
            long at = after(start, antenna * LEG - lead);
            if (antenna != bypasses && !isDead(antenna, at)) {
                read(seen, new Sighting(at, bag, antenna));
            }
        }
        sightings.addAll(seen);
        if (random.nextInt(10) == 0) {
            sightings.add(new Sighting(start + random.nextLong(20 * MINUTE), bag, STRAY));
        }
        return new Journey(bag, fate, seen);
    }

    /** Some reads come twice, and a bag that comes to rest under an antenna is read throughout the stop. */
    private void read(List<Sighting> seen, Sighting read) {
        seen.add(read);
        if (random.nextInt(5) == 0) {
            seen.add(new Sighting(read.at + random.nextLong(SECOND), read.bag, read.antenna));
        }
        for (Span stop : stops) {
            if (read.at < stop.from && stop.holds(read.at + 3 * SECOND)) {
                for (long at = stop.from + SECOND; at < stop.to; at += 5 * SECOND) {
                    seen.add(new Sighting(at, read.bag, read.antenna));
                }
            }
        }
    }

    /** A lost bag may be put back further on. A delivered one may be read again, or travel in a later shift. */
    private void revisit(Journey journey, long at) {
        if (journey.fate == Fate.LOST && random.nextBoolean()) {
            int putBack = random.nextInt(journey.last().antenna + 1, LAST + 1);
            finds.add(new Sighting(at, journey.bag, putBack));
            for (int antenna = putBack; antenna <= LAST; antenna++) {
                sightings.add(new Sighting(at + (antenna - putBack) * LEG, journey.bag, antenna));
            }
        } else if (journey.missed().isEmpty() && random.nextInt(4) == 0) {
            sightings.add(new Sighting(at, journey.bag, random.nextInt(2, LAST + 1)));
        } else if (journey.fate == Fate.DELIVERED && random.nextInt(3) == 0) {
            returning.add(journey.bag);
        }
    }

    /** When the belt has run for this long since the start. */
    long after(long start, long running) {
        long at = start + running;
        for (Span stop : stops) {
            if (start < stop.to && at >= stop.from) {
                at += stop.to - Math.max(start, stop.from);
            }
        }
        return at;
    }

    private boolean isDead(int antenna, long at) {
        return outages.stream().anyMatch(outage -> outage.antenna == antenna && outage.span.holds(at));
    }
}
