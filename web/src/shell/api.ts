import { strings } from "./strings";

const t = strings({
  en: {
    unreachable: "Holosign's server does not answer. Check that it is still running.",
    failed: (status: number) => `The server could not do that (error ${status}).`,
  },
  ko: {
    unreachable: "Holosign 서버가 응답하지 않아요. 서버가 실행 중인지 확인해 주세요.",
    failed: (status: number) => `서버가 요청을 처리하지 못했어요 (오류 ${status}).`,
  },
});

/** Its message is fit to show. `status` is 0 where the server was not reached. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** A template tag that keeps each value one piece of the address: path`/api/courses/${name}`. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** Calls the server. A `FormData` or `Blob` body goes as it is, any other as JSON. */
export async function api<T = void>(method: string, url: string, body?: unknown): Promise<T> {
  const asIs = body === undefined || body instanceof FormData || body instanceof Blob;
  const content = asIs ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(url, { method, ...content }).catch(() => {
    throw new ApiError(t.unreachable, 0);
  });
  if (response.ok) return response.status === 204 ? (undefined as T) : response.json();
  const { detail } = await response.json().catch(() => ({}));
  throw new ApiError(typeof detail === "string" ? detail : t.failed(response.status), response.status);
}
