import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = process.env.CHROMIUM ?? "chromium";

export default defineConfig({
  reporter: "list",
  workers: 1,
  forbidOnly: true,
  // Generous, since only a failure waits this long.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: {
      executablePath: execFileSync("sh", ["-c", 'command -v "$0"', chromium], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
  },
});
