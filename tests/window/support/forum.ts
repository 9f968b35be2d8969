export * from "../../support/forum";
