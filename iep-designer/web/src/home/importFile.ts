import { drafts, server } from '../api/calls';
import type { Catalogue, Files } from '../api/types';
import { tidy } from '../edits/move';
import { anyOverlap } from '../model/layout';
import { assemblyName, graphEntries, isSheet, readSheet, takenSpots } from '../model/sheet';

export async function importFile(file: File): Promise<{ name: string; files: Files; warnings: string[] }> {
  const [{ files, warnings }, catalogue] = await Promise.all([drafts.convert(file), server.catalogue()]);
  const laidOut = graphEntries(files).reduce((sofar, _, index) => spreadOut(catalogue, sofar, index), files);
  return { name: assemblyName(files), files: laidOut, warnings };
}

/** IEP's editor drew small icons, and boxes in their places would cover each other. */
function spreadOut(catalogue: Catalogue, files: Files, index: number): Files {
  const sheet = readSheet(catalogue, files, index, new Map());
  return isSheet(sheet) && anyOverlap(takenSpots(sheet)) ? tidy(sheet).files : files;
}
