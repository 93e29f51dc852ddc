package io.footfall.batch;

/** The values of one field for the rows of a batch. Its memory is reused after {@link #clear}. */
public sealed interface Column permits TextColumn, NumberColumn {
  int size();

  void clear();
}
