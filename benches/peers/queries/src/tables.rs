//! TPC-H at scale 1, as Arrow's arrays. They are made once, and kept in files that the engines read too.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};
use arrow_array::cast::AsArray;
use arrow_array::types::{Date32Type, Decimal128Type, Int32Type, Int64Type};
use arrow_array::{ArrayRef, RecordBatch};
use arrow_ipc::{reader::FileReader, writer::FileWriter};
use opmask::Strings;
use tpchgen::generators::*;
use tpchgen_arrow::*;

pub const BATCH: usize = 8192;

#[derive(Clone, Copy)]
pub enum Column<'a> {
    Int(&'a [i32]),
    Key(&'a [i64]),
    Count(&'a [u64]),
    Decimal(&'a [i128]),
    /// Views, their buffers, and each batch of them, checked when it was loaded.
    Text(&'a [u128], &'a [&'a [u8]], &'a [Strings<'a>]),
}

pub struct Table<'a> {
    pub len: usize,
    pub columns: Vec<(&'a str, Column<'a>)>,
}

/// Loads a table for good. It has only the columns that `sql` names.
pub fn load(folder: &Path, name: &str, sql: &str) -> Result<Table<'static>> {
    let path = folder.join(name).with_extension("arrow");
    if !path.exists() {
        let (all, part) = (generate(name)?, path.with_extension("part"));
        let used = (0..all.num_columns()).filter(|&i| sql.contains(all.schema().field(i).name()));
        let batch = all.project(&Vec::from_iter(used))?;
        let mut writer = FileWriter::try_new_buffered(File::create(&part)?, &batch.schema())?;
        writer.write(&batch)?;
        writer.finish()?;
        fs::rename(part, &path)?;
    }
    let batch = FileReader::try_new(File::open(path)?, None)?.next().context("no batch")??;
    let batch: &RecordBatch = Box::leak(Box::new(batch));
    let names = batch.schema_ref().fields().iter().map(|field| field.name().as_str());
    let columns = names.zip(batch.columns()).map(|(name, array)| Ok((name, borrow(array)?)));
    Ok(Table { len: batch.num_rows(), columns: columns.collect::<Result<_>>()? })
}

fn generate(name: &str) -> Result<RecordBatch> {
    macro_rules! whole {
        ($arrow:ident, $generator:ident) => {
            $arrow::new($generator::new(1.0, 1, 1)).with_batch_size(1 << 23).next()
        };
    }
    let batch = match name {
        "customer" => whole!(CustomerArrow, CustomerGenerator),
        "lineitem" => whole!(LineItemArrow, LineItemGenerator),
        "nation" => whole!(NationArrow, NationGenerator),
        "orders" => whole!(OrderArrow, OrderGenerator),
        "part" => whole!(PartArrow, PartGenerator),
        "partsupp" => whole!(PartSuppArrow, PartSuppGenerator),
        "supplier" => whole!(SupplierArrow, SupplierGenerator),
        _ => None,
    };
    Ok(batch.context("no such table")??)
}

fn borrow(array: &'static ArrayRef) -> Result<Column<'static>> {
    if let Some(text) = array.as_string_view_opt() {
        let buffers = &*Vec::from_iter(text.data_buffers().iter().map(|b| b.as_slice())).leak();
        let batches = text.views().chunks(BATCH).map(|views| Strings::views(views, buffers));
        let batches = batches.collect::<Result<Vec<_>, _>>()?.leak();
        return Ok(Column::Text(text.views(), buffers, batches));
    }
    (array.as_primitive_opt::<Int64Type>().map(|array| Column::Key(array.values())))
        .or(array.as_primitive_opt::<Int32Type>().map(|array| Column::Int(array.values())))
        .or(array.as_primitive_opt::<Date32Type>().map(|array| Column::Int(array.values())))
        .or(array.as_primitive_opt::<Decimal128Type>().map(|array| Column::Decimal(array.values())))
        .context("a column of an unknown type")
}
