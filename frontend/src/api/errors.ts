import type { Api } from "./types";

/** A refusal by the server, or, with status 0, a request that never got an answer. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: string;
  /** By the field that they concern. */
  readonly problems: Record<string, string>;

  constructor(status: number, { code, detail, problems = {} }: Api["Error"]) {
    super(detail);
    this.status = status;
    this.code = code;
    this.problems = problems;
  }

  /** Whether the same request may succeed later. */
  get isTemporary(): boolean {
    return this.status === 0 || this.status >= 500;
  }

  static unreachable(): ApiError {
    const detail = "Movestep cannot be reached. Check your connection, and that it is running.";
    return new ApiError(0, { code: "unreachable", detail });
  }

  /** A proxy in front of the server words its errors in its own way, so the body may be anything. */
  static fromResponse(status: number, body: unknown): ApiError {
    if (typeof body === "object" && body !== null && "code" in body && "detail" in body) {
      return new ApiError(status, body as Api["Error"]);
    }
    const detail =
      status === 413
        ? "This is larger than the server accepts."
        : `The server answered with an error (${status}). Try again in a moment.`;
    return new ApiError(status, { code: "unexpected", detail });
  }
}
