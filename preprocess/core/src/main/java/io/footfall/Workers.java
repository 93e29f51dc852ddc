package io.footfall;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Threads with a bounded backlog. The first failure stops the rest and reaches the caller. */
public final class Workers implements AutoCloseable {
  /** Work that may fail on a file. */
  @FunctionalInterface
  public interface Task {
    void run() throws IOException;
  }

  private final ExecutorService threads;
  private final int places;
  private final Semaphore free;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  public Workers(int count, int backlog) {
    this.threads = Executors.newFixedThreadPool(count);
    this.places = count + backlog;
    this.free = new Semaphore(places);
  }

  /** Runs a task once on each of so many threads, and waits for all. */
  public static void runOnEach(int count, Task task) throws IOException {
    try (Workers workers = new Workers(count, 0)) {
      for (int i = 0; i < count; i++) {
        workers.submit(task);
      }
      workers.awaitAll();
    }
  }

  /** Waits for a place. The latch opens when the task is over, however it went. */
  public CountDownLatch submit(Task task) throws IOException {
    throwFailure();
    free.acquireUninterruptibly();
    CountDownLatch over = new CountDownLatch(1);
    threads.execute(
        () -> {
          try {
            if (failure.get() == null) {
              task.run();
            }
          } catch (IOException | RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          } finally {
            over.countDown();
            free.release();
          }
        });
    return over;
  }

  public void await(CountDownLatch task) throws IOException {
    Uninterruptibles.awaitUninterruptibly(task);
    throwFailure();
  }

  public void awaitAll() throws IOException {
    free.acquireUninterruptibly(places);
    free.release(places);
    throwFailure();
  }

  /** Returns once no thread can touch a file any more. */
  @Override
  public void close() {
    threads.shutdownNow();
    Uninterruptibles.awaitTerminationUninterruptibly(threads);
  }

  private void throwFailure() throws IOException {
    Throwable cause = failure.get();
    if (cause != null) {
      Throwables.throwIfUnchecked(cause);
      throw (IOException) cause;
    }
  }
}
