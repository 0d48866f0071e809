// The WebSocket to the server that this page came from, and this device's key.

import type { Input } from "./messages";

const KEY_SLOT = "sower.key-1";

function newKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const spareKey = newKey();

/** All tabs share one key. Where the storage is full or turned off, the seats that it takes last until this tab closes. */
function deviceKey(): string {
  try {
    const stored = localStorage.getItem(KEY_SLOT) ?? "";
    if (/^[0-9a-f]{32}$/.test(stored)) return stored;
    localStorage.setItem(KEY_SLOT, spareKey);
  } catch {}
  return spareKey;
}

export class Socket {
  #socket: WebSocket | undefined;

  constructor(private readonly tell: (input: Input) => void) {}

  open(number: number, url: string): void {
    this.close();
    this.#socket = Object.assign(new WebSocket(url), {
      onopen: () => this.tell({ socketOpened: [number, deviceKey()] }),
      onmessage: ({ data }: MessageEvent) => this.tell({ socketText: [number, String(data)] }),
      onclose: () => this.tell({ socketClosed: number }),
    });
  }

  send(text: string): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  close(): void {
    this.#socket?.close();
    this.#socket = undefined;
  }
}

/** A static host answers with an error, or with a page. */
export async function hasServer(): Promise<boolean> {
  const health = await fetch("health", { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => null);
  return health?.server === "sower";
}
