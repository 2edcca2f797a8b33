# The reader of rigs is a module of its own, so that a page that plays a drawing loads little more.
