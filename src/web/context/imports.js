/* Tells emscripten's linker of the functions that host.c imports. core.ts supplies them. */
/* global mergeInto, LibraryManager */
mergeInto(LibraryManager.library, {
  page_receive: function () {},
  page_defined: function () {},
  page_pause: function () {},
});
