/* A folder of --keep, with its index. Open it, and always close it. */
#ifndef OPTSCOPE_CAPTURE_KEPT_FOLDER_H
#define OPTSCOPE_CAPTURE_KEPT_FOLDER_H

#include "input/kept_index.h"

typedef struct {
    const char *path;
    KeptIndex index; /* without the files that have been deleted */
    int lock;        /* -1 unless it is open for writing */
} KeptFolder;

bool kept_folder_open(KeptFolder *folder, const char *path, Error *error);
/* Waits until no other optscope is writing there. */
bool kept_folder_open_to_write(KeptFolder *folder, const char *path, Error *error);
void kept_folder_close(KeptFolder *folder);

/* The path of something in the folder. It lasts until the folder is closed. */
const char *kept_folder_path(KeptFolder *folder, const char *name);
const char *kept_folder_copy_path(KeptFolder *folder, const KeptSource *source);
/* The index's entry for a name, or NULL. */
const KeptFile *kept_folder_find(const KeptFolder *folder, const char *name);
/* Removes a file, and the folders in the kept one that this leaves empty. */
void kept_folder_remove(const KeptFolder *folder, const char *path);

#endif
