import { signal } from "@preact/signals";
import { refreshMe } from "../shell/me";
import type { ClientMessage, ServerMessage } from "../wire";

const LONGEST_RETRY_MS = 4000;
// A network that went away closes no socket. The server answers each ping, so silence tells.
const PING_MS = 4000;
const SILENT_PINGS = 4;

/** The live WebSocket, opened again for as long as it takes whenever it is lost. */
export class Connection {
  /** True from a failure until the socket is open again. */
  readonly lost = signal(false);
  private socket: WebSocket | null = null;
  private failures = 0;
  private unanswered = 0;

  constructor(
    private readonly onOpen: () => void,
    private readonly onMessage: (message: ServerMessage) => void,
  ) {}

  get isOpen(): boolean {
    return this.socket?.readyState === 1;
  }

  open(): void {
    if (this.socket) return;
    setInterval(() => this.ping(), PING_MS);
    this.connect();
  }

  /** Drops the message while the socket is not open. */
  send(message: ClientMessage): void {
    if (this.isOpen) this.socket?.send(JSON.stringify(message));
  }

  private connect(): void {
    this.socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live`);
    this.socket.onopen = () => {
      this.lost.value = false;
      this.onOpen();
    };
    this.socket.onmessage = (event) => {
      this.failures = this.unanswered = 0;
      this.onMessage(JSON.parse(event.data));
    };
    this.socket.onclose = () => this.retry();
  }

  private ping(): void {
    if (!this.isOpen) return;
    if (this.unanswered++ < SILENT_PINGS) this.send({ type: "ping" });
    else this.retry();
  }

  private retry(): void {
    if (this.socket) {
      this.socket.onclose = this.socket.onmessage = null;
      this.socket.close();
    }
    this.unanswered = 0;
    this.lost.value = true;
    // A refused socket gives no reason. If it is that the learner was signed out, this leads to the sign-in.
    refreshMe().catch(() => {});
    setTimeout(() => this.connect(), Math.min(LONGEST_RETRY_MS, 250 * 2 ** this.failures++));
  }
}
