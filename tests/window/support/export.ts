export * from "../../support/export";
