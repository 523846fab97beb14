import { suggestionOf, type Finding } from '../model/findings';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';

interface Props {
  findings: Finding[];
  /** Takes up the checker's suggestion. */
  onMend?: (finding: Finding, suggestion: string) => void;
}

export function FindingList({ findings, onMend }: Props) {
  return findings.map((finding, index) => {
    const suggestion = suggestionOf(finding);
    const mend = onMend && suggestion && <Button onClick={() => onMend(finding, suggestion)}>Use {suggestion}</Button>;
    return (
      <Notice key={index} tone={finding.severity === 'ERROR' ? 'bad' : 'warn'} action={mend}>
        {finding.message}
      </Notice>
    );
  });
}
