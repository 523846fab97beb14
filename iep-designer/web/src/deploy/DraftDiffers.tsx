import { assemblies } from '../api/calls';
import { assemblyName, graphNamed, graphText, sameButForPlaces, type Sheet } from '../model/sheet';
import { useStatus } from '../state/status';
import { useLoad } from '../ui/useTask';

/** Live figures are drawn on the draft, which may not be what runs. */
export function DraftDiffers({ sheet }: { sheet: Sheet }) {
  const name = assemblyName(sheet.files);
  const deployments = useStatus((state) => state.deployments);
  const { value: files, busy } = useLoad(`${name} ${deployments}`, () => assemblies.files(name));
  const live = files && graphNamed(files, sheet.entry.name);
  if (busy || (live && sameButForPlaces(live, graphText(sheet.files, sheet.entry)))) return null;
  return (
    <span className="badge warn" title="What you see here comes from the deployed version.">
      The draft differs from what runs
    </span>
  );
}
