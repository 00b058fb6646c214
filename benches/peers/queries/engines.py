"""Runs TPC-H's queries in DuckDB, Polars and DataFusion, on one thread, for src/main.rs.

Its argument is a folder of Arrow files, which each engine takes into memory. A request is a line of an
engine and its SQL. The reply is a line of seconds and then rows, with a tab before each.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import datafusion
import duckdb
import polars
import pyarrow

Tables = dict[str, pyarrow.Table]
Engine = Callable[[str], pyarrow.Table]


def start_duckdb(tables: Tables) -> Engine:
    """Its own storage is quicker for it than Arrow's, and gives its optimiser statistics."""
    connection = duckdb.connect(config={"threads": 1})
    connection.execute("set enable_progress_bar = false")
    for name, table in tables.items():
        connection.from_arrow(table).create(name)
    return lambda sql: connection.sql(sql).to_arrow_table()


def start_polars(tables: Tables) -> Engine:
    context = polars.SQLContext({name: polars.DataFrame(table) for name, table in tables.items()})
    return lambda sql: context.execute(sql, eager=False).collect().to_arrow()


def start_datafusion(tables: Tables) -> Engine:
    """It is quicker if each batch owns its text, which a cast there and back arranges."""
    context = datafusion.SessionContext(datafusion.SessionConfig().with_target_partitions(1))
    for name, table in tables.items():
        plain = pyarrow.schema([f.with_type(pyarrow.string()) if f.type == "string_view" else f for f in table.schema])
        batches = [batch.cast(plain).cast(table.schema) for batch in table.to_batches(max_chunksize=8192)]
        context.register_record_batches(name, [batches])
    return lambda sql: context.sql(sql).to_arrow_table()


def main() -> None:
    paths = Path(sys.argv[1]).glob("*.arrow")
    tables = {path.stem: pyarrow.ipc.open_file(path).read_all() for path in paths}
    starts = {"DuckDB": start_duckdb, "Polars": start_polars, "DataFusion": start_datafusion}
    engines = {name: start(tables) for name, start in starts.items()}
    for line in sys.stdin:
        name, sql = line.split(" ", 1)
        started = time.perf_counter()
        answer = engines[name](sql)
        seconds = time.perf_counter() - started
        rows = ("|".join(map(str, row.values())) for row in answer.to_pylist())
        print(seconds, *rows, sep="\t", flush=True)


if __name__ == "__main__":
    main()
