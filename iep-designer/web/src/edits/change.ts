// An edit turns a sheet into new text for the draft's files. It has no other effect, so undo is going back to old text.
import type { Files } from '../api/types';
import type { Positions } from '../model/layout';
import { ASSEMBLY_FILE, isSheet, readSheet, graphEntries, type Sheet } from '../model/sheet';
import { applySplices, type Splice } from '../xml/edit';

export interface Change {
  files: Files;
  /** The boxes to select afterwards. */
  select?: string[];
  /** New places for boxes that have none in the XML. */
  guessed?: Positions;
}

export type Edit = (sheet: Sheet) => Change;

/** An edit that cannot be made. Its message is for the user. */
export class Refusal extends Error {}

export function spliced(sheet: Sheet, { graph = [], assembly = [] }: { graph?: Splice[]; assembly?: Splice[] }): Files {
  return {
    ...sheet.files,
    [sheet.entry.file]: applySplices(sheet.graph.source, graph),
    [ASSEMBLY_FILE]: applySplices(sheet.assembly.source, assembly),
  };
}

/** The sheet after a change, for a further edit. */
export function after(sheet: Sheet, change: Change): Sheet {
  const index = graphEntries(sheet.files).findIndex((entry) => entry.element.from === sheet.entry.element.from);
  const next = readSheet(sheet.catalogue, change.files, index, new Map([...sheet.guessed, ...(change.guessed ?? [])]));
  if (!isSheet(next)) throw new Refusal(`After that, ${next.file} ${next.reason}.`);
  return next;
}

/** For an edit that follows a box to its new id. */
export function samePlace(sheet: Sheet, oldId: string, newId: string): Positions {
  const at = sheet.guessed.get(oldId);
  return new Map(at ? [[newId, at]] : []);
}
