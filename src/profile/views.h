/* Profiles as rows. */
#ifndef LAV_PROFILE_VIEWS_H
#define LAV_PROFILE_VIEWS_H

#include "profile/profile.h"

typedef LAV_VEC(LavTableProfile) LavTableProfiles;

/* The rows borrow nothing. */
LavStatus lav_profile_view(LavTableProfiles tables, LavProfileView view, LavRows **out, LavError **err);

#endif
