// Drives Firefox and WebKitGTK as they are shipped. Playwright drives only builds of its own, so
// this speaks the little of WebDriver that a smoke test needs.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

/** WebDriver's codes for keys. */
export const CONTROL = "\uE009";
export const END = "\uE010";

const PATIENCE_MS = 60_000;

type Send = (method: string, path: string, body?: object) => Promise<unknown>;

export class DrivenBrowser {
  constructor(private readonly send: Send) {}

  async open(url: string): Promise<void> {
    await this.send("POST", "/url", { url });
  }

  evaluate(expression: string): Promise<unknown> {
    return this.send("POST", "/execute/sync", { script: `return ${expression}`, args: [] });
  }

  waitFor(condition: string): Promise<void> {
    return eventually(async () => {
      if (await this.evaluate(condition)) return;
      const shown = String(await this.evaluate("document.body.innerText"));
      throw new Error(`never true: ${condition}\n${shown}`);
    });
  }

  async click(xpath: string): Promise<void> {
    await this.send("POST", `${await this.find(xpath)}/click`, {});
  }

  /** Holds these keys down in turn, and then lets them go. */
  async press(...keys: string[]): Promise<void> {
    const downs = keys.map((value) => ({ type: "keyDown", value }));
    const ups = keys.toReversed().map((value) => ({ type: "keyUp", value }));
    const keyboard = { type: "key", id: "keyboard", actions: [...downs, ...ups] };
    await this.send("POST", "/actions", { actions: [keyboard] });
  }

  private async find(xpath: string): Promise<string> {
    const found = await eventually(() =>
      this.send("POST", "/element", { using: "xpath", value: xpath }),
    );
    return `/element/${Object.values(found as Record<string, string>).join()}`;
  }
}

/** `program` is the browser's WebDriver. It is given a screen and a clipboard of its own. */
export async function drive(
  program: string,
  run: (browser: DrivenBrowser) => Promise<void>,
): Promise<void> {
  const port = await freePort();
  const screen = ["--auto-servernum", "--server-args=-screen 0 1440x900x24"];
  const driver = spawn("xvfb-run", [...screen, program, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  await once(driver, "spawn");
  const send: Send = async (method, path, body) => {
    const request = {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = (await response.json()) as { value: unknown };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  };
  try {
    await eventually(() => send("GET", "/status"));
    const session = (await send("POST", "/session", { capabilities: {} })) as { sessionId: string };
    const inSession: Send = (method, path, body) =>
      send(method, `/session/${session.sessionId}${path}`, body);
    await inSession("POST", "/window/rect", { width: 1440, height: 900 });
    await run(new DrivenBrowser(inSession));
    await inSession("DELETE", "");
  } finally {
    // Its group holds the screen, the driver and the browser.
    if (driver.pid) process.kill(-driver.pid);
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function eventually<T>(attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(200);
    }
  }
}
