import type { Diagnostic } from '@codemirror/lint';
import type { Problem } from '../api/types';
import { suggestionOf, wordAt } from '../model/findings';
import { sentence } from '../ui/format';

/** Underlines the word at an offset, and offers the checker's suggestion for it. */
export function diagnosticOf(problem: Problem, text: string, offset: number, mendable: boolean): Diagnostic {
  const suggestion = mendable ? suggestionOf(problem) : null;
  return {
    ...wordAt(text, offset, problem.message),
    severity: problem.severity === 'ERROR' ? 'error' : 'warning',
    message: sentence(problem.message),
    actions: suggestion
      ? [
          {
            name: `Use ${suggestion}`,
            apply: (view, from, to) => view.dispatch({ changes: { from, to, insert: suggestion } }),
          },
        ]
      : [],
  };
}
