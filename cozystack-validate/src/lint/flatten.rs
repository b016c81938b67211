//! From a file to its objects, with each `List` replaced by its items.

use crate::yaml::Scalar;
use std::sync::Arc;

use cozystack_schema::Path;

use super::{
    Document, ManifestError,
    document::Origin,
    limits::MAX_ALIASED_VALUES,
    parse::parse,
    problem::Problem,
    remarks, rule_ids,
    source::Source,
    split::{Chunk, chunks},
    tree::{Content, Node, Remark, Tree},
};

pub(super) type Entry = Result<Document, Broken>;

/// What stands where an object should.
pub(super) struct Broken {
    pub(super) source: Arc<Source>,
    pub(super) document: usize,
    pub(super) problem: Problem,
}

impl Broken {
    pub(super) fn to_error(&self) -> ManifestError {
        ManifestError {
            rule: self.problem.rule,
            location: self.source.locate(self.document, self.problem.position),
            path: Path::root(),
            message: self.problem.message.clone(),
        }
    }
}

pub(super) fn entries_of_file(source: &Arc<Source>) -> impl Iterator<Item = Entry> {
    let refusal = source.too_large.then(|| Broken {
        source: source.clone(),
        document: 0,
        problem: Problem::too_large(),
    });
    let mut alias_budget = MAX_ALIASED_VALUES + source.text.len();
    let chunks = chunks(&source.text).into_iter();
    let entries = chunks.flat_map(move |chunk| entries_of_chunk(source, chunk, &mut alias_budget));
    refusal.map(Err).into_iter().chain(entries)
}

fn entries_of_chunk(source: &Arc<Source>, chunk: Chunk, alias_budget: &mut usize) -> Vec<Entry> {
    let mut flattener = Flattener {
        source,
        chunk,
        entries: Vec::with_capacity(1),
    };
    match parse(source, chunk, alias_budget) {
        Ok((tree, Some(root))) => flattener.add(&Arc::new(tree), root, None),
        Ok((_, None)) => {}
        Err(problem) => flattener.refuse(problem.explained(&source.text, chunk)),
    }
    flattener.entries
}

struct Flattener<'a> {
    source: &'a Arc<Source>,
    chunk: Chunk,
    entries: Vec<Entry>,
}

impl Flattener<'_> {
    fn add(&mut self, tree: &Arc<Tree>, node: Node, list: Option<Node>) {
        let not_an_object = |message| Problem::new(rule_ids::NOT_AN_OBJECT, node.position, message);
        match node.content {
            Content::Map(_) => {}
            Content::Scalar(Scalar::Null, _) => return,
            Content::Scalar(..) if list.is_none() && !self.chunk.is_json => {
                let problem = not_an_object(NOT_A_MAP);
                return self.refuse(problem.explained(&self.source.text, self.chunk));
            }
            Content::Scalar(..) => return self.refuse(not_an_object(NOT_A_MAP)),
            Content::List(_) => return self.refuse(not_an_object(BARE_LIST)),
        }
        let document = Document {
            origin: Origin {
                source: self.source.clone(),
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
                    rule_ids::DUPLICATE_KEY,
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
                rule_ids::NOT_AN_OBJECT,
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
            source: self.source.clone(),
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
pub(super) struct Rereader {
    last: Option<(Origin, Vec<Entry>)>,
}

impl Rereader {
    /// Whether the object is in the document that was read last.
    pub(super) fn holds(&self, origin: &Origin) -> bool {
        self.last.as_ref().is_some_and(|(last, _)| {
            Arc::ptr_eq(&last.source, &origin.source) && last.chunk == origin.chunk
        })
    }

    /// The object's document, with the other objects in it.
    pub(super) fn entries(&mut self, origin: &Origin) -> &[Entry] {
        if !self.holds(origin) {
            // The first reading held it to the file's budget.
            let mut unlimited = usize::MAX;
            let entries = entries_of_chunk(&origin.source, origin.chunk, &mut unlimited);
            self.last = Some((origin.clone(), entries));
        }
        self.last.as_ref().map_or(&[], |(_, entries)| entries)
    }

    pub(super) fn document(&mut self, origin: &Origin) -> Option<&Document> {
        self.entries(origin).get(origin.entry)?.as_ref().ok()
    }
}
