import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// The build without a user interface takes a third less processor time.
const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : ["chromium-headless-shell", "chromium"];
const FIND = 'for name; do command -v "$name" && break; done';

export default defineConfig({
  reporter: "list",
  workers: 1,
  forbidOnly: true,
  // Generous, since only a failure waits this long.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: {
      executablePath: execFileSync("sh", ["-c", FIND, "sh", ...names], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
  },
});
