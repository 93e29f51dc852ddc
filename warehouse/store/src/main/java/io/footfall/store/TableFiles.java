package io.footfall.store;

import io.footfall.table.Table;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Predicate;

/** The files that make up the tables in one state of a data folder. */
public interface TableFiles {
  /** The files of the chosen days; all files of a table that is not divided. */
  List<Path> files(Table table, Predicate<LocalDate> days);
}
