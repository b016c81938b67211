//! From a file to its objects, with each `List` replaced by its items.

use std::sync::Arc;

use cozystack_schema::Path;

use super::{
    document::{Document, Origin},
    error::ManifestError,
    file::File,
    remarks,
};
use crate::rule_ids;
use crate::yaml::{
    Chunk, Content, Node, Problem, ProblemKind, Remark, Scalar, Tree, chunks, parse,
};

pub(crate) type Entry = Result<Document, Broken>;

/// What stands where an object should.
pub(crate) struct Broken {
    pub(crate) file: Arc<File>,
    pub(crate) document: usize,
    pub(crate) problem: Problem,
}

impl Broken {
    pub(crate) fn if_too_large(file: &Arc<File>) -> Option<Self> {
        file.source.too_large.then(|| Self {
            file: file.clone(),
            document: 0,
            problem: Problem::too_large(),
        })
    }

    pub(crate) fn to_error(&self) -> ManifestError {
        let rule = match self.problem.kind {
            ProblemKind::Syntax => rule_ids::SYNTAX,
            ProblemKind::Encoding => rule_ids::ENCODING,
            ProblemKind::Limit => rule_ids::LIMIT,
            ProblemKind::DuplicateKey => rule_ids::DUPLICATE_KEY,
            ProblemKind::NotAnObject => rule_ids::NOT_AN_OBJECT,
        };
        ManifestError {
            rule,
            location: self.file.locate(self.document, self.problem.position),
            path: Path::root(),
            message: self.problem.message.clone(),
        }
    }
}

pub(crate) fn of_file(file: &Arc<File>) -> impl Iterator<Item = Entry> {
    let refusal = Broken::if_too_large(file).map(Err);
    refusal
        .into_iter()
        .chain(of_chunks(file, chunks(&file.source.text)))
}

pub(crate) fn of_chunks(file: &Arc<File>, chunks: Vec<Chunk>) -> impl Iterator<Item = Entry> {
    let mut alias_budget = file.alias_budget();
    chunks
        .into_iter()
        .flat_map(move |chunk| entries_of_chunk(file, chunk, &mut alias_budget))
}

fn entries_of_chunk(file: &Arc<File>, chunk: Chunk, alias_budget: &mut usize) -> Vec<Entry> {
    let mut flattener = Flattener {
        file,
        chunk,
        entries: Vec::with_capacity(1),
    };
    match parse(&file.source, chunk, alias_budget) {
        Ok((tree, Some(root))) => flattener.add(&Arc::new(tree), root, None),
        Ok((_, None)) => {}
        Err(problem) => flattener.refuse(problem.explained(&file.source.text, chunk)),
    }
    flattener.entries
}

struct Flattener<'a> {
    file: &'a Arc<File>,
    chunk: Chunk,
    entries: Vec<Entry>,
}

impl Flattener<'_> {
    fn add(&mut self, tree: &Arc<Tree>, node: Node, list: Option<Node>) {
        let not_an_object =
            |message| Problem::new(ProblemKind::NotAnObject, node.position, message);
        match node.content {
            Content::Map(_) => {}
            Content::Scalar(Scalar::Null, _) => return,
            Content::Scalar(..) if list.is_none() && !self.chunk.is_json => {
                let problem = not_an_object(NOT_A_MAP);
                return self.refuse(problem.explained(&self.file.source.text, self.chunk));
            }
            Content::Scalar(..) => return self.refuse(not_an_object(NOT_A_MAP)),
            Content::List(_) => return self.refuse(not_an_object(BARE_LIST)),
        }
        let document = Document {
            origin: Origin {
                file: self.file.clone(),
                chunk: self.chunk,
                entry: self.entries.len(),
            },
            tree: tree.clone(),
            node,
            list: list.filter(|list| tree.text(list, "kind") != Some("List")),
        };
        match tree.member(&node, "items") {
            Some(items) if document.kind().ends_with("List") => self.add_items(tree, node, items),
            _ if document.api_version().is_empty() => self.refuse(not_an_object(NO_API_VERSION)),
            _ if document.kind().is_empty() => self.refuse(not_an_object(NO_KIND)),
            _ => self.entries.push(Ok(document)),
        }
    }

    fn add_items(&mut self, tree: &Arc<Tree>, list: Node, items: &Node) {
        for member in tree.children(&list) {
            if let Some(Remark::Duplicate { line }) = member.remark {
                let message = remarks::duplicate(tree.string(member.key), line);
                self.refuse(Problem::new(
                    ProblemKind::DuplicateKey,
                    member.position,
                    message,
                ));
            }
        }
        if !matches!(
            items.content,
            Content::List(_) | Content::Scalar(Scalar::Null, _)
        ) {
            let message = "`items` is not a list; begin each item with `- `";
            return self.refuse(Problem::new(
                ProblemKind::NotAnObject,
                items.position,
                message,
            ));
        }
        for item in tree.children(items) {
            self.add(tree, *item, Some(list));
        }
    }

    fn refuse(&mut self, problem: Problem) {
        self.entries.push(Err(Broken {
            file: self.file.clone(),
            document: self.chunk.index,
            problem,
        }));
    }
}

const NOT_A_MAP: &str =
    "this is a single value, not an object; a manifest is a map with `apiVersion` and `kind`";
const BARE_LIST: &str = "this is a list, not an object; separate the objects with `---`, or make them the `items` of a `kind: List`";
const NO_API_VERSION: &str =
    "the object has no `apiVersion`; add one, or leave the file out if it is not a manifest";
const NO_KIND: &str =
    "the object has no `kind`; add one, or leave the file out if it is not a manifest";

/// Reads objects again. It keeps the last document, so that a long `List` is parsed once.
#[derive(Default)]
pub(crate) struct Rereader {
    last: Option<(Origin, Vec<Entry>)>,
}

impl Rereader {
    /// Whether the object is in the document that was read last.
    pub(crate) fn holds(&self, origin: &Origin) -> bool {
        self.last.as_ref().is_some_and(|(last, _)| {
            Arc::ptr_eq(&last.file, &origin.file) && last.chunk == origin.chunk
        })
    }

    /// The object's document, with the other objects in it.
    pub(crate) fn entries(&mut self, origin: &Origin) -> &[Entry] {
        if !self.holds(origin) {
            // The first reading held it to the file's budget.
            let mut unlimited = usize::MAX;
            let entries = entries_of_chunk(&origin.file, origin.chunk, &mut unlimited);
            self.last = Some((origin.clone(), entries));
        }
        self.last.as_ref().map_or(&[], |(_, entries)| entries)
    }

    pub(crate) fn document(&mut self, origin: &Origin) -> Option<&Document> {
        self.entries(origin).get(origin.entry)?.as_ref().ok()
    }
}
