/** Empty while debugging. Once collected, it holds every module that `TABLE_FILES` reaches. */
