package dev.carousel.iepse.database;

import dev.carousel.event.Event;
import dev.carousel.iepse.job.Intake;
import dev.carousel.iepse.job.Job;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** A job that a {@link Worker} does on one database. */
abstract class DatabaseJob implements Job {
    /** @param part the operator or the table that the job is for */
    record Setting(String graph, String part, Database database, DatabaseJobs.Aside aside) {
        String place() {
            return "iep:" + graph + "/" + part;
        }
    }

    private final Setting setting;
    private final LongAdder setAside = new LongAdder();
    private volatile @Nullable Worker worker;

    DatabaseJob(Setting setting) {
        this.setting = setting;
    }

    abstract Worker.Task newTask(Intake intake);

    @Override
    public void start(Intake intake) {
        Worker fresh = new Worker(setting.place(), setting.database(), newTask(intake));
        worker = fresh;
        fresh.start();
    }

    @Override
    public void windDown() {
        Worker current = worker;
        if (current != null) {
            current.askToStop();
        }
    }

    @Override
    public void stop() throws InterruptedException {
        Worker current = worker;
        if (current != null) {
            current.stop();
            worker = null;
        }
    }

    @Override
    public long setAside() {
        return setAside.sum();
    }

    @Override
    public @Nullable String trouble() {
        Worker current = worker;
        String trouble = current == null ? null : current.trouble();
        return trouble == null ? null : part() + ": " + trouble;
    }

    String part() {
        return setting.part();
    }

    void leaveOut(Event row, String reason) {
        setAside.increment();
        setting.aside().add(setting.place(), setting.database().censor(reason), row.toString());
    }
}
