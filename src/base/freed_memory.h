/* When many tasks of one size follow each other, giving each one's memory back to the system and
 * touching it anew can take a tenth of the time. These hold for the whole process. */
#ifndef OPTSCOPE_BASE_FREED_MEMORY_H
#define OPTSCOPE_BASE_FREED_MEMORY_H

void freed_memory_keep(void);
/* Also stops keeping it. */
void freed_memory_give_back(void);

#endif
