package io.footfall.export;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Sends rows as INSERT statements of many rows each. Unlike LOAD DATA LOCAL, these need no setting
 * on the server, open no file to it, and fail on a value that does not fit. They are spelled here,
 * since the driver's batches take longer to build than the server takes to run them.
 */
final class JdbcCarrier implements Carrier {
  private static final int STATEMENT_LENGTH = 128 << 10;

  private final MySql mySql;
  private final WarehouseRows warehouse;

  JdbcCarrier(MySql mySql, WarehouseRows warehouse) {
    this.mySql = mySql;
    this.warehouse = warehouse;
  }

  @Override
  public long carry(Plan.Change change, String target) throws IOException, SQLException {
    String head =
        "INSERT INTO %s (%s) VALUES"
            .formatted(Schema.quote(target), Schema.columns(change.table()));
    StringBuilder values = new StringBuilder();
    long count = 0;
    try (Sender sender = new Sender();
        WarehouseRows.Cursor rows = warehouse.open(change.table(), change.days())) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        values.append(values.isEmpty() ? "(" : ",(");
        Schema.appendLiteral(row.day(), values);
        values.append(',').append(++count);
        for (Object value : row.values()) {
          Schema.appendLiteral(value, values.append(','));
        }
        if (values.append(')').length() >= STATEMENT_LENGTH) {
          sender.send(head + values);
          values.setLength(0);
        }
      }
      if (!values.isEmpty()) {
        sender.send(head + values);
      }
    }
    return count;
  }

  /** Lets the server run one statement while the next is being written. */
  private final class Sender implements AutoCloseable {
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private @Nullable Future<?> running;

    void send(String sql) throws SQLException {
      await();
      running = thread.submit(() -> mySql.execute(sql));
    }

    /** Waits also after a failure, so that no statement follows the rollback. */
    @Override
    public void close() throws SQLException {
      thread.shutdown();
      await();
    }

    private void await() throws SQLException {
      Future<?> statement = running;
      running = null;
      try {
        if (statement != null) {
          Uninterruptibles.getUninterruptibly(statement);
        }
      } catch (ExecutionException e) {
        Throwable cause = requireNonNull(e.getCause());
        Throwables.throwIfInstanceOf(cause, SQLException.class);
        Throwables.throwIfUnchecked(cause);
        throw new IllegalStateException(e);
      }
    }
  }
}
