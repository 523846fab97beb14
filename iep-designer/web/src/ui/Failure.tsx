import { ApiError, messageOf } from '../api/client';
import { placeOf } from './format';
import { Notice } from './Notice';

/** Why a call failed, with each mistake that the server lists. Nothing, if it did not fail. */
export function Failure({ error }: { error: unknown }) {
  if (error === undefined || error === null) return null;
  const problems = error instanceof ApiError ? error.problems.filter(({ severity }) => severity === 'ERROR') : [];
  const messages = problems.map(({ location, subject, message }) =>
    [placeOf(location), subject, message].filter(Boolean).join(': '),
  );
  return (messages.length > 0 ? messages : [messageOf(error)]).map((message, index) => (
    <Notice key={index} tone="bad">
      {message}
    </Notice>
  ));
}
