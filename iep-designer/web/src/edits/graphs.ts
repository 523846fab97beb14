// New files, and the graphs that an assembly runs.
import type { Files } from '../api/types';
import { graphAddress } from '../model/address';
import { fileNameMistake, sameName } from '../model/names';
import { ASSEMBLY_FILE, graphEntries, type Sheet } from '../model/sheet';
import { insertChildren, newElement, removeElement } from '../xml/edit';
import { attribute, childrenNamed } from '../xml/tree';
import { Refusal, spliced, type Change } from './change';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

/** The name must have passed {@link fileNameMistake}. */
export function emptyAssembly(name: string): Files {
  return {
    [ASSEMBLY_FILE]: `${DECLARATION}
<assembly xmlns="urn:carousel:assembly:1" name="${name}">
  <graph file="graph.xml"/>
</assembly>
`,
    'graph.xml': emptyGraph(name),
  };
}

/** Runs NAME.xml, which is made if the project lacks it. */
export function addGraph(sheet: Sheet, name: string): Change {
  const entries = graphEntries(sheet.files);
  const file = `${name}.xml`;
  const taken = sameName(file, ASSEMBLY_FILE) || entries.some((one) => sameName(one.name, name) || one.file === file);
  const mistake = fileNameMistake(name) ?? (taken ? `The name ${name} is taken.` : null);
  if (mistake) throw new Refusal(mistake);
  const entry = newElement(sheet.assembly, 'graph', { file, name: file in sheet.files ? name : null });
  const assembly = [insertChildren(sheet.assembly, [entry], entries.at(-1)?.element)];
  return { files: { [file]: emptyGraph(name), ...spliced(sheet, { assembly }) }, select: [] };
}

/** Its routes go with it, and its file stays in the project. */
export function removeGraph(sheet: Sheet): Change {
  const routes = childrenNamed(sheet.assembly, 'route').filter((route) =>
    ['from', 'to'].some((side) => sameName(graphAddress(attribute(route, side))?.graph ?? '', sheet.entry.name)),
  );
  return { files: spliced(sheet, { assembly: [sheet.entry.element, ...routes].map(removeElement) }), select: [] };
}

function emptyGraph(name: string): string {
  return `${DECLARATION}
<graph xmlns="urn:carousel:graph:1" name="${name}">
</graph>
`;
}
